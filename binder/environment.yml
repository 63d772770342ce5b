# Binder reads this file in place of ../environment.yml, and postBuild then installs the course.
# Give Python with "=": repo2docker ignores a version written with ">=".
name: patrec
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13
  - anywidget>=0.9.21
  - chardet>=7.4.3
  - contourpy>=1.2.1
  - ipython>=8.26
  - ipywidgets>=8.1.3
  - jupyter_client>=8.6.2
  - jupyterlab>=4.6,<5
  - markupsafe>=2.1.5
  - matplotlib-base>=3.9
  - mistune>=3.0.2
  - numpy>=2.0
  - openpyxl>=3.1.5
  - pandas>=2.2.2
  - pillow>=10.4
  - scikit-learn>=1.6
  - scipy>=1.13
  - traitlets>=5.14.3
  - pip
