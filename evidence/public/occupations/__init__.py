"""An occupation as readers see it: its tasks, judgements, evidence and neighbours."""
