wakeline_layer(geometry PUBLIC wakeline_core)
