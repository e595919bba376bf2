#pragma once

#include <sycl/specialization_id.hpp>
