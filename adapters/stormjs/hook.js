// Any Node may load this file, so it keeps to the syntax of ES5, and leaves old versions alone.
"use strict";

if (parseInt(process.versions.node, 10) >= 18) require("./lib/resolver");
