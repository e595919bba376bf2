// Optional support for GoogleTest and GoogleMock, of whichever version the program uses.
#pragma once

#include <syclemu/gtest/fixture.hpp>
#include <syclemu/gtest/matchers.hpp>
#include <syclemu/gtest/reports.hpp>
