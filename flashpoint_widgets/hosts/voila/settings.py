"""The Voila settings that the stand-alone site and the Jupyter Server extension share."""

import os
from pathlib import Path

from traitlets.config import Config

from .kernels import watch_request

_SHARE = str(Path(__file__).parent / "share")
# Other extensions only add weight, and Panel's throws an error on every page.
EXTENSIONS = [
    "anywidget",
    "@jupyter-widgets/jupyterlab-manager",
    "@voila-dashboards/widgets-manager8",
]


def book_config() -> Config:
    """Also makes the template findable, in a way that holds for editable installs too."""
    paths = os.environ.get("JUPYTER_PATH", "").split(os.pathsep)
    if _SHARE not in paths:
        os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, [_SHARE, *paths]))
    config = Config()
    config.VoilaConfiguration.template = "flashpoint"
    config.VoilaConfiguration.allow_template_override = "NO"
    config.VoilaConfiguration.allow_theme_override = "NO"
    config.VoilaConfiguration.extension_allowlist = EXTENSIONS
    config.VoilaConfiguration.prelaunch_hook = watch_request
    config.VoilaExporter.filters = {
        "flashpoint_text": f"{__package__}.pages.chapter_text",
        "flashpoint_scripts": f"{__package__}.joined_scripts.scripts_address",
    }
    return config
