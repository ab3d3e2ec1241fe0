"""The chain editor: a graph to build, with its matrix, a walking token and its long run."""

from monolab.widgets.chain_editor.editor import ChainEditor, edit_chain

__all__ = ["ChainEditor", "edit_chain"]
