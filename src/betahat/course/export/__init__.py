"""The lecturer's kit: slides, a site, worksheets, and material for nbgrader and Moodle."""
