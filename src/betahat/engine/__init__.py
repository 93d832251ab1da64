"""The step graph, the arithmetics that it runs on, and the routes to a right answer."""
