#include <stdio.h>

int main(void) {
    long count = 0;
    for (long n = 3; n <= 999999; n += 2) {
        long d = 3;
        while (d * d <= n && n % d != 0) d += 2;
        if (d * d > n) count++;
    }
    printf("%ld\n", count + 1);
}
