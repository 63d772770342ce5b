"""What google/colab/output/_widgets.py does in github.com/googlecolab/colabtools.

Once enabled, the custom manager is named in the metadata of each displayed widget. A cell's value is left alone.
"""

from types import SimpleNamespace

from IPython import get_ipython

VIEW = "application/vnd.jupyter.widget-view+json"
_widgets = SimpleNamespace(_installed_url=None)  # anywidget reads this


def enable_custom_widget_manager():
    if _widgets._installed_url is None:
        _widgets._installed_url = "manager.js"
        get_ipython().display_pub.register_hook(_name_the_manager)


def _name_the_manager(message):
    if VIEW in message["content"].get("data", {}):
        message["content"]["metadata"][VIEW] = {"colab": {"custom_widget_manager": {"url": _widgets._installed_url}}}
    return message
