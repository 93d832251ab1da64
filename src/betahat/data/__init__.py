"""From files, tables and formulas to the columns of a design matrix."""
