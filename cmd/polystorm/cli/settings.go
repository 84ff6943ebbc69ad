package cli

import (
	"fmt"
	"log/slog"
	"strings"

	"github.com/spf13/pflag"
	"github.com/spf13/viper"
)

// settings belong to this machine, not to a topology. Each is a flag, or else a
// variable such as POLYSTORM_LOG_LEVEL.
type settings struct {
	logLevel slog.Level
	cacheDir string
}

const (
	logLevelKey = "log-level"
	cacheDirKey = "cache-dir"

	defaultLogLevel = "info"
)

func addSettings(flags *pflag.FlagSet) {
	flags.String(logLevelKey, defaultLogLevel, "least `level` to log: debug, info, warn or error")
	flags.String(cacheDirKey, "", "`folder` for the unpacked SDK (default: polystorm in the user's cache folder)")
}

func loadSettings(flags *pflag.FlagSet) (settings, error) {
	v := viper.New()
	v.SetEnvPrefix("polystorm")
	v.SetEnvKeyReplacer(strings.NewReplacer("-", "_"))
	v.AutomaticEnv()
	v.SetDefault(logLevelKey, defaultLogLevel)
	if err := v.BindPFlags(flags); err != nil {
		return settings{}, err
	}
	s := settings{cacheDir: v.GetString(cacheDirKey)}
	if level := v.GetString(logLevelKey); s.logLevel.UnmarshalText([]byte(level)) != nil {
		return s, fmt.Errorf("%q is not a log level; set --log-level or POLYSTORM_LOG_LEVEL to debug, info, warn or error", level)
	}
	return s, nil
}
