#include <stdio.h>
#include <string.h>

enum { LENGTH = 1000000 };

static char text[LENGTH];

int main(void) {
    long long vowels = 0;
    for (long long i = 1; i <= LENGTH; i++) text[i - 1] = (char)('a' + i * i % 26);
    for (int i = 0; i < LENGTH; i++)
        if (strchr("aeiou", text[i])) vowels++;
    printf("%lld\n", vowels);
}
