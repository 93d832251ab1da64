"""Answer forms and explorers. Only this part of the library imports ipywidgets."""
