"""The step of an install that compiles `core/kernels.py`. Only setuptools imports this."""

from setuptools.command.build_ext import build_ext


class CompileIfPossible(build_ext):
    """An extension's `optional` forgives the C compiler's errors, but not Cython's."""

    def run(self) -> None:
        try:
            super().run()
        except Exception as error:
            self.warn(f"the search loops stay plain Python, as compiling failed: {error}")
