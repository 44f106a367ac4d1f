#include "order.h"

Text *greeting(void) {
    return (id)@"hello";
}
