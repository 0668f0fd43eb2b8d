#include <stdio.h>

enum { COUNT = 100000 };

static long a[COUNT + 1];

static void exchange(long *x, long *y) {
    long kept = *x;
    *x = *y;
    *y = kept;
}

int main(void) {
    for (long i = 1; i <= COUNT; i++) a[i] = i * 7919 % 100003;
    for (long gap = COUNT / 3; gap > 0; gap = (gap + 1) / 3)
        for (long i = gap + 1; i <= COUNT; i++)
            for (long j = i - gap; j > 0 && a[j] > a[j + gap]; j -= gap) exchange(&a[j], &a[j + gap]);
    printf("%ld\n", a[COUNT / 2]);
}
