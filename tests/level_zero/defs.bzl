"""What the targets of --config=level_zero share."""

# Without the configuration these targets are skipped, and their packages are never fetched.
NEEDS_CONFIG = select({
    "//tools:level_zero_everywhere": [],
    "//conditions:default": ["//tests/level_zero:config_level_zero"],
})
