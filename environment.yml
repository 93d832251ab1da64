# conda env create -f environment.yml && conda activate betahat && betahat start
name: betahat
channels:
  - conda-forge
dependencies:
  - python>=3.11
  - pip
  - jupyterlab
  - numpy
  - sympy
  - matplotlib-base
  - ipywidgets
  - nbval
  - scipy
  - pandas
  - statsmodels
  # betahat itself, with its smaller dependencies and those of its tests
  - pip:
      - --editable .[test]
