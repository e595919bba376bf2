workspace(name = "syclemu")

load("//third_party:builtin_rules.bzl", "builtin_rule_repositories")
load("//third_party:repositories.bzl", "syclemu_repositories")

builtin_rule_repositories()

syclemu_repositories()
