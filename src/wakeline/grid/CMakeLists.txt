wakeline_layer(grid SOURCES halo.cpp patch.cpp slab.cpp PUBLIC wakeline_exec)
