from .chain import Chain as Chain
