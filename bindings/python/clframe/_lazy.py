"""Loads the package `_typed` on first use, which keeps `import clframe` quick."""

__all__ = ["typed"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from . import _typed as typed
else:

    class _Loaded:
        pass

    class _Loader:
        def __getattr__(self, name):
            if name.startswith("__"):
                raise AttributeError(name)
            from . import _typed

            vars(self).update({each: getattr(_typed, each) for each in _typed.__all__})
            # Python finds attributes sooner in an object whose class has no `__getattr__`.
            self.__class__ = _Loaded
            return getattr(_typed, name)

    typed = _Loader()
