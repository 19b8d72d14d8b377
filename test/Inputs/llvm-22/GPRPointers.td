defm : RemapAllTargetPseudoPointerOperands<GPR>;
