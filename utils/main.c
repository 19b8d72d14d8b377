#include "ctblgen/driver/driver.h"
#include "ctblgen/lsp/lsp.h"

int main(int argc, char **argv) {
  return lsp_is_requested(argc, argv) ? lsp_main(argc, argv) : driver_main(argc, argv);
}
