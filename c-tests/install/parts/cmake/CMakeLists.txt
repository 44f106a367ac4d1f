cmake_minimum_required(VERSION 3.16)
project(greeter OBJC)

find_package(libobjc ${WANTED} REQUIRED)

add_executable(greeter ../greeter.m)
target_compile_options(greeter PRIVATE
    $<$<COMPILE_LANGUAGE:OBJC,OBJCXX>:-fobjc-runtime=macosx-10.15>)
target_link_libraries(greeter PRIVATE libobjc::objc)
install(TARGETS greeter)
