# A later row with this id replaces the whole config, so the defaults are in the code.
- insert:
    - id: obsidian
      name: gatehouse-dsh
