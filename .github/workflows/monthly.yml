# GitHub switches off a scheduled workflow after 60 days without activity in the repository.
# The schedule has a file of its own, so that pushes are still tested then. Enable it again on the Actions tab.
name: Monthly

on:
  schedule:
    - cron: "17 4 1 * *" # To notice a new NumPy before the students do.
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml
