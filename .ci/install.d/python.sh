# Python's ast module is the oracle for its declarations.
need_debian python3
