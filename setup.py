"""Builds the library into the Python package. Its version and its dependencies come from configure.ac.

One wheel serves every version of Python, except that a free-threaded one builds its own.
"""

import os
import re
import shlex
import subprocess
import sys
import sysconfig
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

CONFIGURE = Path("configure.ac").read_text(encoding="utf-8")
[VERSION] = re.findall(r"AC_INIT\(\[minebase\], \[(.*?)\]", CONFIGURE)
[PACKAGES] = re.findall(r"m4_define\(\[MB_LIBRARY_PACKAGES\], \[(.*?)\]", CONFIGURE)


def files(*patterns: str) -> list[str]:
    return sorted(str(path) for pattern in patterns for path in Path().glob(pattern))


# As in Makefile.am, each of these becomes the bytes of a C array.
EMBEDDED = files("schema/*.sql", "data/classic-counts.csv")


def description() -> str:
    """The manual's page for Python. Its other pages are not beside it here, so a link to one gives its path."""
    page = Path("docs/python.md").read_text(encoding="utf-8")
    return re.sub(r"\[([^\]]+)\]\((\w+\.md)[^)]*\)", r"\1 (`docs/\2` in the source)", page)


def pkg_config(option: str) -> list[str]:
    try:
        return shlex.split(subprocess.check_output([os.environ.get("PKG_CONFIG", "pkg-config"), option, PACKAGES],
                                                   text=True))
    except (OSError, subprocess.CalledProcessError):
        sys.exit("minebase needs pkg-config, SQLite, zlib and GMP "
                 "(on Debian or Ubuntu: pkg-config libsqlite3-dev zlib1g-dev libgmp-dev)")


class BuildLibrary(build_ext):  # type: ignore[misc]
    def build_extension(self, extension: Extension) -> None:
        for file in EMBEDDED:
            array = Path(self.build_temp, file).with_suffix(".inc")
            array.parent.mkdir(parents=True, exist_ok=True)
            array.write_text("".join(f"{byte}," for byte in Path(file).read_bytes()), encoding="ascii")
        extension.include_dirs.append(self.build_temp)
        extension.extra_compile_args += pkg_config("--cflags")
        extension.extra_link_args += pkg_config("--libs")
        super().build_extension(extension)


HAS_STABLE_ABI = not sysconfig.get_config_var("Py_GIL_DISABLED")

# The tests name the library that make has built, so that it is not compiled again.
ARCHIVES = [os.environ["MINEBASE_ARCHIVE"]] if "MINEBASE_ARCHIVE" in os.environ else []

setup(
    version=VERSION,
    long_description=description(),
    long_description_content_type="text/markdown",
    ext_modules=[Extension(
        "minebase._native",
        sources=files("src/python/native/*.c") + ([] if ARCHIVES else files("src/lib/*/*.c")),
        extra_objects=ARCHIVES,
        depends=files("src/**/*.h", "configure.ac") + EMBEDDED + ARCHIVES,
        include_dirs=["src", "src/lib"],
        define_macros=[("_GNU_SOURCE", "1"), ("_FILE_OFFSET_BITS", "64"), ("PACKAGE_VERSION", f'"{VERSION}"'),
                       *([("st_mtim", "st_mtimespec")] if sys.platform == "darwin" else [])],
        extra_compile_args=["-std=c11", "-pthread", "-ffp-contract=off", "-fvisibility=hidden", "-g0"],
        extra_link_args=["-pthread"],
        libraries=["m"],
        py_limited_api=HAS_STABLE_ABI,
    )],
    cmdclass={"build_ext": BuildLibrary},
    options={"build": {"build_base": "build/python"}, "bdist_wheel": {"py_limited_api": HAS_STABLE_ABI and "cp311"}},
)
