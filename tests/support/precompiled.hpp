// The libraries that nearly every test uses, compiled once. A test still includes what it needs.
#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <google/protobuf/message.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <chrono>
#include <filesystem>
#include <functional>
#include <future>
#include <map>
#include <random>
#include <ranges>
#include <thread>
#include <tl/expected.hpp>
