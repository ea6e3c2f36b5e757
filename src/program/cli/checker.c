/* The judge as a program of its own, for one protocol, which the build names. */
#include "judge/protocol.h"

int main(int argc, char **argv)
{
    return protocol_run(CHECKER_PROTOCOL, NULL, argc - 1, argv + 1);
}
