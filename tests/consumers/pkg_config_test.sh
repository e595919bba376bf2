#!/usr/bin/env bash
# Two shared libraries that are built with pkg-config's flags share one runtime, and the
# installation needs nothing from the build that made it.
set -euxo pipefail
source tests/consumers/unpack.sh

# Without -r, `read` splits the words as make's shell would.
# shellcheck disable=SC2162
read -a flags < <(PKG_CONFIG_PATH=$prefix/lib/pkgconfig "$TOOLS/pkg-config" --cflags --libs syclemu)
for library in producer consumer; do
  g++ -shared -fPIC -fvisibility=hidden "$sources/$library.cc" "${flags[@]}" -o "lib$library.so"
done
g++ "$sources/two_libraries.cc" ./libproducer.so ./libconsumer.so -o two_libraries
./two_libraries

"$prefix/bin/syclemu-info"
for program in ./two_libraries "$prefix/bin/syclemu-info"; do
  ldd "$program" >libraries
  for library in libsyclemu libtbb libboost_context; do
    grep -F "=> $prefix/" libraries | grep -F "$library"
  done
done
