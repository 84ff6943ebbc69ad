AllCops:
  TargetRubyVersion: 3.1
  NewCops: disable
  SuggestExtensions: false
  Exclude: [".tools/**/*", "bin/**/*"]

Layout/LineLength:
  Max: 120
Style/StringLiterals:
  EnforcedStyle: double_quotes
Style/StringLiteralsInInterpolation:
  EnforcedStyle: double_quotes

# Sizes are left to review.
Metrics:
  Enabled: false

# storm.rb's API has its own spelling.
Naming/MethodName:
  AllowedPatterns: ['\A(nextTuple|reportError)\z']
Naming/PredicateName:
  AllowedMethods: [is_a?, is_heartbeat]

# In a component, fail is about a tuple.
Style/SignalException:
  Enabled: false
Lint/UnreachableCode:
  Enabled: false

# Class#=== works on any object, and is quicker than is_a?.
Style/CaseEquality:
  AllowOnConstant: true

Style/Documentation:
  Include: ["ruby/lib/**/*"]
Style/FrozenStringLiteralComment:
  Include: ["ruby/**/*"]
