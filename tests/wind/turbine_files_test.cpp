#include "wind_cases.hpp"
