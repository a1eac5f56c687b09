"""`citetree evaluate`: the experiments, on any graph. They read it and store nothing."""
