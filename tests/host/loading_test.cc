// This program knows nothing of SYCL, and loads libraries that have kernels. Each case runs in a
// child process, so that each is the first to load the runtime.
#include <dlfcn.h>
#include <gtest/gtest.h>
#include <link.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <span>
#include <string>
#include <string_view>
#include <thread>

namespace {

using testing::ExitedWithCode;

void Require(bool holds, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "failed: %s\n", what);
  std::_Exit(2);
}

class Plugin {
 public:
  explicit Plugin(const std::string& name)
      : path_("tests/host/lib" + name + ".so"), handle_(dlopen(path_.c_str(), RTLD_NOW)) {
    if (handle_ == nullptr) Require(false, dlerror());
  }
  Plugin(const Plugin&) = delete;
  Plugin& operator=(const Plugin&) = delete;

  ~Plugin() {
    dlclose(handle_);
    Require(dlopen(path_.c_str(), RTLD_NOW | RTLD_NOLOAD) == nullptr, "the library is unloaded");
  }

  template <class Result, class... Arguments>
  Result Call(const char* function, Arguments... arguments) const {
    return reinterpret_cast<Result (*)(Arguments...)>(dlsym(handle_, function))(arguments...);
  }

  int Factor() const {
    const int* const total = Call<int*>("Start", size_t{64});
    Call<void>("Wait");
    return *total / 64;
  }

 private:
  std::string path_;
  void* handle_;
};

template <class Program>
[[noreturn]] void RunToExit(const Program& program) {
  alarm(50);
  program();
  std::exit(0);
}

#define EXPECT_CLEAN_EXIT(program) EXPECT_EXIT(RunToExit(program), ExitedWithCode(0), "^$")

TEST(LoadingDeathTest, EachReloadRunsItsOwnKernels) {
  const auto program = [] {
    for (int round = 0; round < 20; ++round) {
      Require(Plugin("times2").Factor() == 2, "times2 gives 2");
      Require(Plugin("times3").Factor() == 3, "times3 gives 3");
    }
  };
  EXPECT_CLEAN_EXIT(program);
}

TEST(LoadingDeathTest, LibrariesShareOneRuntime) {
  const auto program = [] {
    const Plugin first("times2");
    const auto kernels = first.Call<size_t>("CountKernels");
    {
      const Plugin second("times3");
      std::jthread other([&] { Require(second.Factor() == 3, "times3 gives 3"); });
      Require(first.Factor() == 2, "times2 gives 2");
      Require(first.Call<size_t>("CountKernels") == 2 * kernels, "both have their kernels listed");
    }
    Require(first.Call<size_t>("CountKernels") == kernels, "unloaded kernels are not listed");
  };
  EXPECT_CLEAN_EXIT(program);
}

TEST(LoadingDeathTest, UnloadingFinishesTheLibrarysKernels) {
  const auto program = [] {
    constexpr size_t kItems = 1 << 17;
    const int* const total = Plugin("times2").Call<int*>("Start", kItems);
    Require(*total == 2 * kItems, "the kernel has run");
  };
  EXPECT_CLEAN_EXIT(program);
}

TEST(LoadingDeathTest, UnloadingDoesNotWaitForAnotherLibrarysKernels) {
  const auto program = [] {
    const Plugin polling("times2");
    int* const flag = polling.Call<int*>("StartPolling");
    Require(Plugin("times3").Factor() == 3, "times3 gives 3");
    std::atomic_ref(*flag).store(1);
  };
  EXPECT_CLEAN_EXIT(program);
}

// g++ binds a template's static variables across all libraries, even those loaded with RTLD_LOCAL.
// It also keeps such libraries loaded.
TEST(LoadingDeathTest, VisibleKernelsOfOneNameStayApart) {
  const auto program = [] {
    const Plugin first("times4");
    const Plugin second("times6");
    Require(first.Factor() == 4 && second.Factor() == 6, "each runs its own kernel");
    std::exit(0);
  };
  EXPECT_CLEAN_EXIT(program);
}

TEST(LoadingDeathTest, ACheckedLibraryIsCheckedAfterAReload) {
  const auto correct = [] {
    for (int round = 0; round < 3; ++round) Require(Plugin("checked").Factor() == 5, "it gives 5");
  };
  EXPECT_CLEAN_EXIT(correct);
  const auto faulty = [] {
    int* const one = Plugin("checked").Call<int*>("Start", size_t{32});
    Plugin("checked").Call<void>("Overrun", one);
  };
  EXPECT_EXIT(RunToExit(faulty), ExitedWithCode(1), "error.out-of-bounds.*at [^\n]*plugin.cc:");
}

TEST(LoadingDeathTest, ACheckedLibraryThatComesTooLateSaysSo) {
  const auto program = [] {
    Require(Plugin("times2").Factor() == 2, "times2 gives 2");
    Require(Plugin("checked").Factor() == 5, "checked gives 5");
  };
  EXPECT_EXIT(RunToExit(program), ExitedWithCode(0), "so it runs unchecked");
}

// The host's other libraries need their share of the C library's reserve too.
TEST(LoadingDeathTest, TheRuntimeTakesLittleStaticThreadLocalStorage) {
  const auto program = [] {
    const Plugin plugin("times2");
    const auto bytes = [](dl_phdr_info* library, size_t, void*) {
      if (!std::string_view(library->dlpi_name).ends_with("/libsyclemu.so")) return 0;
      for (const auto& segment : std::span(library->dlpi_phdr, library->dlpi_phnum)) {
        if (segment.p_type == PT_TLS) return static_cast<int>(segment.p_memsz);
      }
      return 0;
    };
    const int taken = dl_iterate_phdr(bytes, nullptr);
    Require(taken > 0 && taken <= 256, "it takes 256 bytes at most");
  };
  EXPECT_CLEAN_EXIT(program);
}

}  // namespace
