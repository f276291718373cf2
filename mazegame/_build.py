"""Two steps of an install, which pyproject.toml names. Only setuptools imports this module."""

import atexit
import shutil
import tempfile
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension
from setuptools.command.build import build
from setuptools.command.build_ext import build_ext

_KERNELS = Path("mazegame/core/kernels")
_DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # The C types are in the .pxd files.
    "wraparound": False,
    "cdivision": True,
    "freethreading_compatible": True,
}


class BuildFromScratch(build):
    """Builds in a new, empty folder.

    Setuptools would use `build/` in the checkout, and pack whatever an older release left there.
    """

    def initialize_options(self) -> None:
        super().initialize_options()
        self.build_base = tempfile.mkdtemp(prefix="mazegame-build-")
        atexit.register(shutil.rmtree, self.build_base, ignore_errors=True)


class CompileKernels(build_ext):
    """Compiles all of the kernels, or leaves them all as plain Python if anything fails."""

    def finalize_options(self) -> None:
        modules = self.distribution.ext_modules or []
        for source in sorted(_KERNELS.glob("[!_]*.py")):
            modules.append(Extension(".".join(source.with_suffix("").parts), [source.as_posix()]))
        self.parallel = True
        super().finalize_options()

    def run(self) -> None:
        self._remove_compiled()  # An editable install would go on importing its older build.
        try:
            super().run()
        except Exception as error:
            self._remove_compiled()
            self.extensions = []
            self.warn(f"the search loops stay plain Python, as compiling failed: {error}")

    def build_extensions(self) -> None:
        shared = self.extensions[0]
        shared.sources = [str(Path(self.build_temp, "_shared.c"))]
        self.mkpath(self.build_temp)
        translated = cythonize(
            self.extensions,
            build_dir=self.build_temp,
            compiler_directives=_DIRECTIVES,
            shared_utility_qualified_name=shared.name,
        )
        sources = {module.name: module.sources for module in translated}
        for module in self.extensions:
            module.sources = sources[module.name]
            if self.compiler.compiler_type == "unix":
                module.extra_compile_args = ["-g0"]  # Debugging data takes a third of the time.
        super().build_extensions()

    def _remove_compiled(self) -> None:
        for module in self.extensions:
            Path(self.get_ext_fullpath(module.name)).unlink(missing_ok=True)
