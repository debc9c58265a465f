wakeline_layer(grid SOURCES halo.cpp slab.cpp PUBLIC wakeline_exec)
