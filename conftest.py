def pytest_collectstart(collector):
    # The build stores the Markdown of an explanation, which nbval compares, and not its HTML twin.
    if collector.path.suffix == ".ipynb":
        collector.skip_compare += ("text/html",)
