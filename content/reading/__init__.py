"""From YAML to validated data, with the file and line of each problem."""
