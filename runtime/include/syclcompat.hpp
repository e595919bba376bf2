#pragma once

#include <syclcompat/syclcompat.hpp>
