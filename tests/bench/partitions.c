#include <stdio.h>

static long ways(long total, long largest) {
    if (total == 0) return 1;
    if (total < 0 || largest == 0) return 0;
    return ways(total - largest, largest) + ways(total, largest - 1);
}

int main(void) {
    printf("%ld\n", ways(60, 60));
}
