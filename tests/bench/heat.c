#include <math.h>
#include <stdio.h>

static double plate[62][62];

static double blend(double up, double down, double left, double right) {
    return (up + down + left + right) * 0.25;
}

int main(void) {
    for (int x = 0; x <= 61; x++) plate[0][x] = 100;
    for (int pass = 1; pass <= 6000; pass++)
        for (int y = 1; y <= 60; y++)
            for (int x = 1; x <= 60; x++)
                plate[y][x] = blend(plate[y - 1][x], plate[y + 1][x], plate[y][x - 1], plate[y][x + 1]);
    printf("%.0f\n", floor(plate[10][30]));
}
