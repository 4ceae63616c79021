"""Small model-labelled data sets, written for jufa."""
