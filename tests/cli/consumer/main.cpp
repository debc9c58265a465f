#include <iostream>
#include <wakeline/run/simulation.hpp>

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  wakeline::Simulation simulation(argv[1]);
  simulation.run_to_end();
  std::cout << simulation.summary();
}
