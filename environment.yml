# The libraries. Then `pip install .` adds the book itself.
# repo2docker reads only binder/environment.yml, so the two files are kept the same.
name: flashpoint
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - anywidget>=0.11,<0.12
  - bokeh>=3.9,<4
  - charset-normalizer>=3.4
  - click>=8.2
  - comm>=0.2
  - ipykernel>=6.29
  - ipywidgets>=8.1,<9
  - jinja2>=3.1
  - jupyter_client>=8.6,<9
  - jupyter_core>=5.7
  - jupyter_server>=2.14,<3
  - jupyter-server-proxy>=4.4
  - jupyterlab>=4.4,<5
  - markdown-it-py>=3
  - markupsafe>=2.1
  - nbval
  - numpy>=2
  - openpyxl>=3.1
  - panel>=1.9,<2
  - param>=2.2,<3
  - platformdirs>=4
  - psutil>=5.9
  - pydantic>=2.11,<3
  - pydantic-core>=2.33
  - pytest
  - rich>=13
  - segno>=1.6
  - tomlkit>=0.13
  - tornado>=6.4,<7
  - traitlets>=5.14,<6
  - pip
  - pip:
      - icepool>=2.1,<3
      - voila>=0.5.13,<0.6
