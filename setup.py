"""Builds the library into the Python package. Its sources and version are read from the Autotools files."""

import re
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

MAKEFILE = Path("Makefile.am").read_text(encoding="utf-8").replace("\\\n", " ")
[VERSION] = re.findall(r"AC_INIT\(\[minebase\], \[(.*?)\]", Path("configure.ac").read_text(encoding="utf-8"))


def listed(variable: str) -> list[str]:
    """The words of a variable in Makefile.am, with those of the variables that it names."""
    [value] = re.findall(rf"^{variable} =(.*)", MAKEFILE, re.MULTILINE)
    return [each for word in value.split() for each in (listed(word[2:-1]) if word[0] == "$" else [word])]


class BuildWithSchemas(build_ext):  # type: ignore[misc]
    """As in Makefile.am, each format's SQL becomes the bytes of a C array."""

    def build_extension(self, extension: Extension) -> None:
        for schema in listed("schemas"):
            array = Path(self.build_temp, schema).with_suffix(".inc")
            array.parent.mkdir(parents=True, exist_ok=True)
            array.write_text("".join(f"{byte}," for byte in Path(schema).read_bytes()), encoding="ascii")
        extension.include_dirs.append(self.build_temp)
        super().build_extension(extension)


FILES = listed("libinner_la_SOURCES") + listed("native_sources")

setup(
    version=VERSION,
    ext_modules=[Extension(
        "minebase._native",
        sources=[name for name in FILES if name.endswith(".c")],
        depends=[*FILES, *listed("schemas"), "src/minebase.h", "configure.ac"],
        include_dirs=["src"],
        define_macros=[("_GNU_SOURCE", "1"), ("_FILE_OFFSET_BITS", "64"), ("PACKAGE_VERSION", f'"{VERSION}"')],
        extra_compile_args=["-std=c11", "-pthread", "-fvisibility=hidden", "-g0"],
        extra_link_args=["-pthread"],
        libraries=[flag.removeprefix("-l") for flag in listed("libinner_la_LIBADD")],
        py_limited_api=True,
    )],
    cmdclass={"build_ext": BuildWithSchemas},
    options={"build": {"build_base": "build/python"}, "bdist_wheel": {"py_limited_api": "cp311"}},
)
