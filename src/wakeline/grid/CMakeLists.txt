wakeline_layer(grid PUBLIC wakeline_core)
