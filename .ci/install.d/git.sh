# git is the oracle for the ignore rules.
need_debian git
