#!/usr/bin/env bash
# After setvars.sh, a project that knows only oneAPI builds by its own instructions, and runs.
set -euxo pipefail
source tests/consumers/unpack.sh

[[ -z $(find "$prefix"/{bin,lib} -name 'ic*x' -o -name 'libsycl.*' -o -name 'libze*' -o -iname 'mkl*.cmake') ]]
[[ $("$prefix/bin/syclemu-c++" -dM -E -x c /dev/null) != *__INTEL_LLVM_COMPILER* ]]

# The manual's recipe for CI, word for word. unpack.sh has done its first line.
cp "$sources"/oneapi/* .
ln -s "$prefix" syclemu
mkdir tools
ln -s "$TOOLS"/{cmake,ctest,ninja} tools
export PATH=$PWD/tools:$PATH CMAKE_GENERATOR=Ninja CXXFLAGS="--check -g"
sed -n '/^tar -xzf/,/^```/p' "$sources/../../docs/oneapi.md" | sed '1d;$d' >recipe.sh
# shellcheck source=/dev/null
source recipe.sh
grep -q "product 42" build/Testing/Temporary/LastTest.log

[[ $(icpx --version) == "Intel(R) oneAPI DPC++/C++ Compiler 2025"*syclemu* ]]
[[ $(sycl-ls) == "[level_zero:gpu][level_zero:0] "*syclemu* ]]

[[ $(ONEAPI_DEVICE_SELECTOR=level_zero:0 build/product) == \
  ext_oneapi_level_zero*syclemu*"product 42"*"a handle" ]]
[[ $(SYCLEMU_BACKEND=emulator build/product) == ext_syclemu_emulator*"product 42"* ]]

# As makefiles link, and without the stand-in for the loader.
icpx -fsycl build/CMakeFiles/product.dir/*.o -L"$MKLROOT/lib/intel64" -lmkl_sycl -lmkl_core -o linked
[[ $(./linked) == *"product 42"*"has no native Level Zero handles"* ]]
icx -qmkl=parallel -fsyntax-only "$sources/oneapi/factor.c"
