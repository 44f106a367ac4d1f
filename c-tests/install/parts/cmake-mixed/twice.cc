#include <string>

std::string twice(const std::string &text) {
    return text + " " + text;
}
