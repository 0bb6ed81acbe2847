"""Saving chapters from JupyterLab into a checkout's own book/."""

from typing import Any

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager

from .lab_copy import written


class EditsOnly(AsyncLargeFileManager):
    """Leaves a chapter's file alone until a cell is edited.

    JupyterLab saves a notebook that was only opened or run, with this machine's Python version
    and outputs that name one kernel's widgets. The book's stored outputs are made by a tool.
    """

    async def save(self, model: dict[str, Any], path: str = "") -> Any:
        if model.get("type") == "notebook" and "content" in model and await self.file_exists(path):
            stored = await self.get(path, type="notebook")  # type: ignore[no-untyped-call]
            if written(stored["content"]) == written(model["content"]):
                return await self.get(path, content=False)  # type: ignore[no-untyped-call]
        return await super().save(model, path)  # type: ignore[no-untyped-call]
