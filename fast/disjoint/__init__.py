"""The k-disjoint-clique problem of Ames and Vavasis: sampling, solving and proving."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
