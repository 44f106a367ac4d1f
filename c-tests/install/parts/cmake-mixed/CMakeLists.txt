cmake_minimum_required(VERSION 3.16)
project(mixed C CXX OBJC OBJCXX)

find_package(libobjc REQUIRED COMPONENTS foundation)

add_executable(mixed main.m name.c doubled.mm twice.cc)
target_link_libraries(mixed PRIVATE libobjc::foundation)
install(TARGETS mixed)
