"""How a program chooses, compiles and keeps the forms of its kernels."""

import concurrent.futures
import json
import os
import resource
import shutil
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

PREFIX = Path(os.environ["PREFIX"]).absolute()
SOURCE = Path(__file__).with_name("programs.cc")
LIGHT = 128
HEAVY = 1 << 20  # Seconds on fibers.


def build(program, *options):
    subprocess.run([PREFIX / "bin/syclemu-c++", *options, SOURCE, "-o", program], check=True)
    return program


class ExecutorTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.built = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.program = build(cls.built / "programs", "-g")
        cls.optimised = build(cls.built / "optimised", "-O2")

    def setUp(self):
        self.folder = Path(
            self.enterContext(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        )
        self.cache = self.folder / "syclemu/kernels"

    def run_program(self, name, items, executor, program=None, before=None, **settings):
        """The result also has `forms`: what ran each launch."""
        with tempfile.NamedTemporaryFile() as trace:
            environment = {
                "XDG_CACHE_HOME": str(self.folder),
                "SYCLEMU_EXECUTOR": executor,
                "SYCLEMU_TRACE": trace.name,
                **settings,
            }
            done = subprocess.run(
                [program or self.program, name, str(items)],
                env=environment,
                capture_output=True,
                text=True,
                check=False,
                preexec_fn=before,
            )
            text = Path(trace.name).read_text()
        events = json.loads(text)["traceEvents"] if text.endswith("]}\n") else []
        done.forms = [event["args"]["form"] for event in events if "form" in event.get("args", {})]
        return done

    def assert_runs(self, name, items, executor, form, note="", **settings):
        """Expects the answer that fibers give, and no message but one `note`."""
        expected = self.run_program(name, items, "fibers").stdout
        done = self.run_program(name, items, executor, **settings)
        self.assertEqual(
            (done.returncode, done.stdout, done.forms), (0, expected, [form]), done.stderr
        )
        self.assertEqual(len(done.stderr.splitlines()), 1 if note else 0, done.stderr)
        self.assertIn(note, done.stderr)

    def images(self):
        return list(self.cache.glob("llvmcache-*"))

    def with_vectorizer(self, script):
        """Settings for a copy of the library, whose vectorizer is that script, or is missing."""
        library = self.folder / "lib"
        shutil.copytree(
            PREFIX / "lib", library, ignore=shutil.ignore_patterns("vectorizer", "*mkl*")
        )
        if script is not None:
            (library / "syclemu").chmod(0o700)
            (library / "syclemu/vectorizer").write_text("#!/bin/sh\n" + script)
            (library / "syclemu/vectorizer").chmod(0o700)
        return {"LD_PRELOAD": str(library / "libsyclemu.so")}

    def test_a_light_program_compiles_nothing(self):
        self.assert_runs("esimd", LIGHT, "auto", "fibers")
        self.assertEqual(self.images(), [])

    def test_a_long_launch_moves_over(self):
        expected = self.run_program("waves", HEAVY, "vector", XDG_CACHE_HOME="")
        done = self.run_program("waves", HEAVY, "auto")
        self.assertEqual((done.stdout, done.stderr), (expected.stdout, ""))
        self.assertEqual((expected.forms, done.forms), (["vector"], ["fibers, then vector"]))

    def test_fast_math_gives_the_same_bits_in_both_forms(self):
        program = build(self.built / "fast", "-O2", "-march=native", "-ffast-math", "-Werror")
        self.assert_runs("waves", 4096, "vector", "vector", program=program)
        self.assert_runs("waves", 4096, "fibers", "fibers", program=program)

    def test_esimd_is_optimised(self):
        self.assert_runs("esimd", LIGHT, "vector", "optimised")

    def test_vector_says_why_a_kernel_stays_on_fibers(self):
        self.assert_runs("spins", LIGHT, "vector", "optimised", "may wait for another work-item")
        self.assert_runs("waves", LIGHT, "vector", "fibers", "SCHEDULE", SYCLEMU_SCHEDULE="reverse")
        checked = build(self.built / "checked", "--check")
        self.assert_runs("waves", LIGHT, "vector", "fibers", "--check", program=checked)

    def test_local_memory_is_poisoned_for_each_group(self):
        self.assert_runs("unset", 4096, "vector", "vector")

    def test_restrict_moves_no_access_across_a_barrier(self):
        expected = self.run_program("restricted", LIGHT, "fibers").stdout
        for executor in "fibers", "vector":
            done = self.run_program("restricted", LIGHT, executor, self.optimised)
            self.assertEqual((done.stdout, done.forms), (expected, [executor]))

    def test_each_lane_prints(self):
        done = self.run_program("prints", LIGHT, "vector", SYCLEMU_THREADS="1")
        self.assertEqual(done.forms, ["vector"])
        self.assertEqual(done.stdout.splitlines()[:-1], ["7 3.5", "57 28.5", "107 53.5"])

    def test_the_always_on_checks_hold(self):
        lines = SOURCE.read_text().splitlines()
        for name, kind, source, item in [
            ("divides", "division-by-zero", "1000 /", "(77)"),
            ("some_lanes_leave", "divergent-barrier", "// Item 70 has left.", "group (1)"),
            ("a_sub_group_leaves", "divergent-barrier", "any_of_group", ""),
            ("misaligned", "misaligned", "", "(77)"),
        ]:
            with self.subTest(name):
                done = self.run_program(name, LIGHT, "vector")
                self.assertNotEqual(done.returncode, 0)
                self.assertNotIn("stays on fibers", done.stderr)
                self.assertIn(f"error[{kind}]", done.stderr)
                self.assertIn(item, done.stderr)
                if source:
                    line = next(i for i, text in enumerate(lines, 1) if source in text)
                    self.assertIn(f"programs.cc:{line}", done.stderr)

    def test_an_accepted_division_by_zero_acts_as_one_by_one(self):
        expected = self.run_program("divides_by_one", LIGHT, "fibers").stdout
        for executor, program in [("fibers", None), ("fibers", self.optimised), ("vector", None)]:
            done = self.run_program(
                "divides", LIGHT, executor, program, SYCLEMU_CHECKS="division-by-zero=warning"
            )
            self.assertEqual((done.returncode, done.stdout), (0, expected))
            self.assertIn("warning[division-by-zero]", done.stderr)
            self.assertEqual(done.forms, [executor])

    def wait_for_image(self):
        """The vectorizer may still be writing it."""
        deadline = time.monotonic() + 20
        while not self.images() and time.monotonic() < deadline:
            time.sleep(0.01)
        (image,) = self.images()
        return image

    def test_a_second_run_uses_the_cache(self):
        self.assert_runs("waves", LIGHT, "vector", "vector")
        first = self.wait_for_image().stat().st_ino
        self.assert_runs("waves", LIGHT, "vector", "vector")
        self.assertEqual(self.wait_for_image().stat().st_ino, first)
        self.assertEqual(self.cache.stat().st_mode & 0o777, 0o700)

    def test_other_instructions_get_another_image(self):
        self.assert_runs("waves", LIGHT, "vector", "vector")
        self.assert_runs("waves", LIGHT, "vector", "vector", SYCLEMU_INSTRUCTIONS="avx2")
        self.assertEqual(len(self.images()), 2)

    def test_a_damaged_image_is_replaced(self):
        self.assert_runs("waves", LIGHT, "vector", "vector")
        image = self.wait_for_image()
        whole = image.read_bytes()
        flipped = whole[:900] + bytes([whole[900] ^ 1]) + whole[901:]
        for damaged in [b"", whole[:5], whole[: len(whole) // 2], whole + b"\n", flipped]:
            image.write_bytes(damaged)
            self.assert_runs("waves", LIGHT, "vector", "vector")
            self.assertEqual(image.read_bytes(), whole)

    def test_a_folder_that_others_can_write_is_not_used(self):
        self.cache.mkdir(parents=True)
        self.cache.chmod(0o777)
        self.assert_runs("waves", LIGHT, "vector", "vector")
        self.assertEqual(self.images(), [])

    def test_no_cache_is_needed(self):
        self.assert_runs("waves", LIGHT, "vector", "vector", XDG_CACHE_HOME=str(SOURCE.absolute()))

    def test_the_cache_is_bounded(self):
        self.cache.mkdir(parents=True, mode=0o700)
        for i in range(3):
            with open(self.cache / f"llvmcache-{i}", "wb") as sparse:
                sparse.truncate(200 << 20)
            os.utime(sparse.name, (time.time() - 100,) * 2)
        self.assert_runs("waves", LIGHT, "vector", "vector")
        self.assertLessEqual(sum(image.stat().st_size for image in self.images()), 256 << 20)

    def test_processes_share_the_cache(self):
        with concurrent.futures.ThreadPoolExecutor(6) as pool:
            runs = list(pool.map(lambda _: self.run_program("waves", LIGHT, "vector"), range(6)))
        self.assertEqual(
            {(run.stdout, run.stderr, *run.forms) for run in runs}, {(runs[0].stdout, "", "vector")}
        )
        self.assertEqual(len(self.images()), 1)

    def test_a_limit_on_files_costs_only_speed(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (8192, 8192))

        self.assert_runs("waves", LIGHT, "vector", "fibers", "failed", before=limit)

    def test_a_missing_vectorizer_costs_only_speed(self):
        self.assert_runs(
            "waves", LIGHT, "vector", "fibers", "No such file", **self.with_vectorizer(None)
        )

    def test_a_killed_vectorizer_costs_only_speed(self):
        self.assert_runs(
            "waves", LIGHT, "vector", "fibers", "signal 9", **self.with_vectorizer("kill -9 $$")
        )

    def test_a_fork_while_compiling(self):
        done = self.run_program("forked", 4096, "auto", SYCLEMU_TRACE="")
        self.assertEqual(
            (done.stdout, done.stderr), (self.run_program("waves", 4096, "fibers").stdout, "")
        )


if __name__ == "__main__":
    unittest.main()
