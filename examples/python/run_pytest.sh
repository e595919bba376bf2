#!/usr/bin/env bash
# Usage: run_pytest.sh PYTEST FILE
PYTHONDONTWRITEBYTECODE=1 exec "$1" -p no:cacheprovider "$2"
