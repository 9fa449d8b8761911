import { UsageError } from '../../usage-error.ts';

/** No token could be had. The message holds no secret. */
export class IssuerError extends UsageError {
  /** Whether the issuer was out of reach or out of order, which says nothing about the login. */
  readonly isTransient: boolean;
  readonly oauthCode: string | undefined;

  constructor(message: string, isTransient = false, oauthCode?: string) {
    super(message);
    this.isTransient = isTransient;
    this.oauthCode = oauthCode;
  }
}
